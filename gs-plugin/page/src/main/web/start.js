// The one script that the page has as plain text. It unpacks the viewer and runs it.
import { fail } from "./message.js";
import { inflated } from "./parts.js";

/** In milliseconds. Programs that open pages tend to give up after 30 seconds. */
const LONGEST_HOLD = 20_000;

// A frame that is still being written holds back the load event. So the browser shows the page as
// loading, and whatever makes previews of pages waits, until there is a picture or a message.
const hold = document.body.appendChild(document.createElement("iframe"));
hold.hidden = true;
hold.contentDocument.open();
setTimeout(() => hold.remove(), LONGEST_HOLD);
addEventListener("settled", () => hold.remove());
addEventListener("error", (event) => fail(event.message));
addEventListener("unhandledrejection", (event) => fail(event.reason));

const script = document.createElement("script");
script.src = URL.createObjectURL(new Blob([inflated("viewer")], { type: "text/javascript" }));
document.body.append(script);
