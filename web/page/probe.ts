// Runs in the page's own world, for the little that cannot be seen from the inspector's.

import { HELLO } from "./channel";
import { watchBodies } from "./probe/bodies";
import { watchClock } from "./probe/clock";
import { awaitExplorer } from "./probe/exploring";
import { awaitRecorder } from "./probe/recording";
import { watchRoots } from "./probe/roots";
import { channel } from "./probe/tell";
import { watchTimers } from "./probe/timers";

// The inspector cancels the greeting of a second copy, as when a frame keeps its first window.
if (window.dispatchEvent(new FocusEvent(HELLO, { relatedTarget: channel, cancelable: true }))) {
  watchTimers();
  watchBodies();
  watchClock();
  watchRoots();
  awaitRecorder();
  awaitExplorer();
}
