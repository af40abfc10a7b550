// The script of the workers, which scripts/build-page.js embeds as text.
import "rowtree/worker-thread";
