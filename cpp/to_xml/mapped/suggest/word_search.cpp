#include "to_xml/mapped/suggest/word_search.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "to_xml/mapped/compile/item_types.h"
#include "to_xml/mapped/compile/link_tree.h"

namespace rowtree::mapped {
namespace {

/// Words that mean the same, most of them with ISO 20022's abbreviation first. Those after a `*` are fillers: names
/// have them, and people leave them out.
constexpr std::string_view kSynonyms =
    "*acct=account *agt=agent=bank *amt=amount *cd=code *inf=information=info=ustrd=unstructured *dtls=details "
    "*instd=instructed "
    "*reqd=requested *rltd=related *pty=party *accounting *invoiced *ttl=total *pstl=postal *tx=txs="
    "transaction=transactions id=nb=number=no=nr=num=identifier=identification addtl=additional adjstmnt=adjustment "
    "adr=address amdmnt=amendment authstn=authorisation=authorization bal=balance bicfi=bic=swift bldg=building "
    "bookg=booking brnch=branch btch=batch bx=box ccy=currency cdt=credit cdtr=creditor=payee=beneficiary chq=cheque "
    "chrg=chrgs=charge=charges br=bearer clr=clearing colltn=collection cre=creation=created cstmr=customer "
    "ctct=contact ctgy=category ctrct=contract ctrl=control ctry=country dbt=debit dbtr=debtor=payer dept=department "
    "desc=description dlvry=delivery doc=document drct=direct dscnt=discount dstrct=district dt=date "
    "elctrnc=electronic exctn=execution fin=financial flr=floor fnl=final frqcy=frequency frst=first grp=group "
    "hdr=header ind=indicator initg=initiating instn=institution instr=instruction instrm=instrument "
    "intrmy=intermediary issr=issuer lcl=local lctn=location lvl=level mmb=member mndt=mandate mob=mobile msg=message "
    "mtd=method *nm=name ntfctn=notification ntry=entry org=organisation=organization orgnl=original othr=other "
    "phne=phone=telephone pmt=payment prd=period prtry=proprietary prty=priority prvt=private pst=post purp=purpose "
    "qty=quantity ref=refs=reference rgltry=regulatory rmt=remittance rptg=reporting rsn=reason schme=scheme "
    "seq=sequence sgntr=signature stmt=statement strd=structured strt=street sts=status sttlm=settlement svc=service "
    "sys=system tm=time tp=type trf=transfer twn=town=city ultmt=ultimate val=value xchg=exchange yr=year";

constexpr std::size_t kMostWords = 6;
constexpr std::size_t kMostCandidates = 10;
/// For all the headings together. Past it, a heading has no candidates.
constexpr std::size_t kMostSteps = 20'000'000;
constexpr std::size_t kMostTrails = 500'000;
constexpr std::size_t kMostHolders = 100'000;
/// How many trails go on from one type with the same words covered.
constexpr char kMostVisits = 6;

constexpr std::uint32_t kStrayCost = 3;
constexpr std::uint32_t kMostCost = 32;
/// A rival that is as close to the heading casts doubt unless it costs this much more.
constexpr std::uint32_t kLead = 3;
constexpr std::uint32_t kLeadWithStray = 8;

constexpr bool is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr bool is_in_word(char byte) { return is_letter(byte) || is_digit(byte) || static_cast<signed char>(byte) < 0; }

/// Its first value must fit too, since most columns have no type.
bool can_fill(const table::Field& field, const xsd::SimpleType& type) {
  Buffer value;
  const std::string& example = field.sample.example();
  const table::Type wanted = table::is_number(field_type_of(type)) ? table::Type::decimal : field_type_of(type);
  return field_fits(field, type) &&
         (example.empty() || table::read_value(wanted, example, field.spelling, value) != table::Fit::wrong);
}

}  // namespace

WordSearch::WordSearch(const ItemIndex& index, std::string_view root_name)
    : index_(&index), item_words_(index.items().size()), steps_left_(kMostSteps) {
  for (std::string_view rest = kSynonyms; !rest.empty();) {
    std::string_view group = take_word(rest);
    is_filler_.push_back(take(group, '*') ? 1 : 0);
    do {
      numbers_[std::string(take_until(group, "="))] = static_cast<std::uint32_t>(is_filler_.size() - 1);
    } while (take(group, '='));
  }
  root_words_ = words_of(root_name);
  for (const std::uint32_t word : root_words_) is_filler_[word] = 1;
}

/// `IssueDate`, `issue_date` and "Date of issue" have the same two, and `UBLVersionID` has three.
WordSearch::Words WordSearch::words_of(std::string_view name) {
  Words words;
  for (std::size_t start = 0, end = 0; start < name.size(); start = end) {
    end = start + 1;
    if (!is_in_word(name[start])) continue;
    for (; end < name.size() && is_in_word(name[end]); ++end) {
      const bool precedes_small = end + 1 < name.size() && is_letter(name[end + 1]) && !is_capital(name[end + 1]);
      if (is_capital(name[end]) && (!is_capital(name[end - 1]) || precedes_small)) break;
    }
    const std::string word = folded(name.substr(start, end - start));
    if (has_word("of the to", word)) continue;
    const auto [entry, is_new] = numbers_.try_emplace(word, static_cast<std::uint32_t>(is_filler_.size()));
    if (is_new) is_filler_.push_back(0);
    words.push_back(entry->second);
  }
  return words;
}

bool WordSearch::begin(const table::Field& field) {
  heading_ = words_of(field.name);
  if (heading_.empty() || heading_.size() > kMostWords) return false;
  heading_letters_ = letters_of(field.name);
  all_words_ = (1U << heading_.size()) - 1;
  root_covers_ = 0;
  for (std::size_t at = 0; at < heading_.size(); ++at) {
    if (std::ranges::count(root_words_, heading_[at]) > 0) root_covers_ |= 1U << at;
  }
  return true;
}

WordSearch::Overlap WordSearch::overlap(std::uint32_t item) {
  if (steps_left_ > 0) --steps_left_;
  if (index_->items()[item].letters == heading_letters_) return {.covered = all_words_};
  if (item_words_[item].empty()) item_words_[item] = words_of(index_->items()[item].name);
  Overlap found;
  for (const std::uint32_t word : item_words_[item]) {
    std::uint32_t covered = 0;
    for (std::size_t at = 0; at < heading_.size(); ++at) covered |= heading_[at] == word ? 1U << at : 0;
    found.covered |= covered;
    if (covered == 0) ++(is_filler_[word] != 0 ? found.fillers : found.strays);
  }
  return found;
}

void WordSearch::add(const Trail& trail) {
  if (trail.cost > kMostCost) return;
  queue_[trail.cost].push_back(static_cast<std::uint32_t>(trails_.size()));
  trails_.push_back(trail);
}

void WordSearch::extend(std::uint32_t trail, const table::Field& field) {
  const Trail from = trails_[trail];
  const ItemIndex::Holder& holder = index_->holders()[trail == 0 ? 0 : index_->items()[from.item].inner];
  for (std::uint32_t at = holder.first_item; at < holder.end_item; ++at) {
    const ItemIndex::Item& item = index_->items()[at];
    const auto [covered, fillers, strays] = overlap(at);
    const bool is_apt = covered != 0 || strays == 0;
    // "Creditor" may mean the first thing that a creditor has.
    const bool is_implied = covered == 0 && from.ends_named && at == holder.first_item && item.text != nullptr;
    std::uint32_t looseness = covered != 0 || (is_apt && item.is_optional) ? fillers + strays * kStrayCost : 0;
    if (!is_apt && !is_implied && from.is_named && item.is_optional) looseness = kStrayCost;
    Trail next = from;
    next.item = at;
    next.previous = trail;
    next.covered |= covered;
    next.cost += 1 + looseness + (item.is_optional ? (is_apt || is_implied ? 1 : 3) : 0);
    next.looseness += looseness;
    next.ends_named = covered != 0;
    next.is_named |= covered != 0;
    next.has_stray |= covered != 0 && strays > 0;
    const bool has_items = item.inner != ItemIndex::kNoHolder;
    // "IBAN" alone is as much the debtor's as the creditor's.
    next.is_vague |= !next.is_named && has_items && index_->holders()[item.inner].has_roles;
    next.is_aside |= !next.is_named && item.is_optional && holder.end_item - holder.first_item > 1;
    if (has_items && (item.text == nullptr || (covered != 0 && next.covered != all_words_))) add(next);
    if (next.covered != all_words_ || item.text == nullptr || (covered == 0 && !is_implied)) continue;
    next.is_vague |= is_implied;
    next.is_complete = true;
    if (can_fill(field, *item.text)) add(next);
  }
}

std::string WordSearch::path_of(std::uint32_t trail) const {
  return trail == 0 ? "" : join_path(path_of(trails_[trail].previous), index_->items()[trails_[trail].item].name);
}

ItemIndex::Matches WordSearch::find(const table::Field& field) {
  if (steps_left_ == 0 || index_->holders().size() > kMostHolders || !begin(field)) return {};
  std::string visits(index_->holders().size() << heading_.size(), 0);
  steps_left_ -= std::min(steps_left_, visits.size() / 64);
  trails_.assign(1, {.covered = root_covers_});
  queue_.assign(kMostCost + 1, {});
  extend(0, field);

  ItemIndex::Matches matches;
  Trail best;
  // Each step costs something, so a trail only adds to later lists.
  for (std::uint32_t cost = 0; cost <= kMostCost && (matches.paths.empty() || cost < best.cost + kLeadWithStray);
       ++cost) {
    for (const std::uint32_t at : queue_[cost]) {
      if (steps_left_ == 0 || trails_.size() > kMostTrails) return {.paths = std::move(matches.paths)};
      const Trail trail = trails_[at];
      if (!trail.is_complete) {
        char& count = visits[(std::size_t{index_->items()[trail.item].inner} << heading_.size()) + trail.covered];
        if (count < kMostVisits) {
          ++count;
          extend(at, field);
        }
        continue;
      }
      if (matches.paths.empty()) {
        best = trail;
        // Anything has a name, and one word is too little to choose an optional part by.
        matches.is_unique = !trail.is_vague && heading_letters_ != "name" &&
                            !(trail.is_aside && (heading_.size() == 1 || trail.has_stray));
      } else if (cost == best.cost ||
                 (trail.looseness <= best.looseness && (!trail.is_aside || best.is_aside || best.has_stray) &&
                  cost < best.cost + (best.has_stray ? kLeadWithStray : kLead))) {
        matches.is_unique = false;
      }
      if (matches.paths.size() < kMostCandidates) matches.paths.push_back(path_of(at));
    }
  }
  return matches;
}

std::vector<std::string> WordSearch::required_attributes(const table::Field& field, const NameMap& linked) {
  std::vector<std::string> paths;
  if (!begin(field)) return paths;
  for (const auto& [path, owner] : linked) {
    if (steps_left_ == 0) return {};
    const ItemIndex::Holder* holder = index_->holder_at(path, steps_left_);
    if (holder == nullptr) continue;
    for (std::uint32_t at = holder->first_item; at < holder->end_item; ++at) {
      const ItemIndex::Item& item = index_->items()[at];
      if (!item.name.starts_with('@') || item.is_optional || !can_fill(field, *item.text)) continue;
      // `currencyID` has one word more than "Currency".
      const Overlap found = overlap(at);
      if (found.covered == all_words_ &&
          (found.strays == 0 || (found.strays == 1 && item_words_[at][0] == heading_[0]))) {
        paths.push_back(join_path(path, item.name));
      }
    }
  }
  return paths;
}

}  // namespace rowtree::mapped
