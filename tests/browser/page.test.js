// One file, so that all the page's tests share one Chromium.
import "./page/intake.js";
import "./page/from-csv.js";
import "./page/from-xml.js";
import "./page/by-schema.js";
import "./page/problems.js";
import "./page/wrong-downloads.js";
import "./page/lost-work.js";
import "./page/dead-ends.js";
import "./page/settings.js";
import "./page/sequences.js";
import "./page/jobs.js";
import "./page/large-files.js";
import "./page/privacy.js";
import "./page/access.js";
