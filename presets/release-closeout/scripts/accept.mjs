// A task's inputs cannot be changed afterwards, so bad ones are refused as it is made.
import { readSelector } from "./release.mjs";

readSelector();
