// Writes fumen_written.json: our own boards, as the npm package tetris-fumen encodes them.
// Run where that package is installed: node fumen_written.js > fumen_written.json
const { encoder, Field } = require("tetris-fumen");
const comments = ["", "plain", "#Q=[](T)IO", "Привет, 世界 😀 100%", "é".repeat(40)];
let state = 1;
const below = (n) => (state = (state * 48271) % 2147483647) % n;
const cases = [];
for (const height of [0, 0, 1, 1, 2, 3, 5, 8, 13, 23]) {
  const row = () => Array.from({ length: 10 }, () => "IOTSZJLXXX____"[below(14)]).join("");
  const rows = Array.from({ length: height }, row);
  const comment = comments[cases.length % comments.length];
  const text = encoder.encode([{ field: Field.create(rows.join("")), comment }]);
  cases.push({ rows: rows.map((r) => r.replaceAll("_", ".")), comment, text });
}
const quiz = encoder.encode([
  { comment: "#Q=[](T)IO", operation: { type: "I", rotation: "spawn", x: 1, y: 0 } },
  { operation: { type: "T", rotation: "spawn", x: 5, y: 0 } },
  {},
]);
console.log(JSON.stringify({ cases, quiz }, null, 1));
