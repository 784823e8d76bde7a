// Writes fumen_quizzes.json: chained quizzes of our own, with each page's comment as the npm
// package tetris-fumen reads it.
// Run where that package is installed: node fumen_quizzes.js > fumen_quizzes.json
const { encoder, decoder } = require("tetris-fumen");
const games = [
  ["#Q=[](T)I;#Q=[](S)Z", "TISZ"],
  ["#Q=[O](T)SZ;#Q=[L](J)I;Done", "OSTZLIJ"],
  ["#Q=[](T)IO;#Q=[](S)ZL", "IOTZSL"],
  ["#Q=[]();#Q=[](J)L", "JL"],
  ["#Q=[](T)IO;Finished", "ZTIO"],
];
const cases = games.map(([comment, played]) => {
  const page = (type, n) => ({ operation: { type, rotation: "spawn", x: 4, y: 2 * n } });
  const pages = [...[...played].map(page), {}];
  pages[0].comment = comment;
  const text = encoder.encode(pages);
  return { text, comments: decoder.decode(text).map((one) => one.comment) };
});
console.log(JSON.stringify(cases, null, 1));
