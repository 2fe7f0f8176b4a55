// A task's inputs cannot be changed afterwards, so bad ones are refused as it is made.
import { context, stop } from "./queue.mjs";

if (context.inputs.session.result === "failed") stop("that run failed. Fix the cause, and run migrate-run again");
