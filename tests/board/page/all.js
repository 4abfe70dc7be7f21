// All of the page's tests, in one process, so that they share a browser.
import "./play.js";
import "./analyse.js";
import "./library.js";
import "./explore.js";
import "./learn.js";
import "./faults.js";
import "./review.js";
import { runPicked } from "./suite.js";

runPicked();
