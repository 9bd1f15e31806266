// The page of a one-move lesson.
import { find } from "../games/table/drawing/elements.js";
import { faultOf } from "./coach.js";
import { call, Quiz } from "./quiz.js";

const path = `/lessons/${find(".coach").dataset.lesson}`;
const quiz = await Quiz.open(async () => {
  const reply = await call("GET", path);
  return reply?.ok ? { position: reply.body.position, text: reply.body.question, answerAt: `${path}/answer` } : faultOf(reply);
});
await quiz.next();
