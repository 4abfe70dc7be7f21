// Runs the same searches in the site's WebAssembly under Node.js and in the native engine. Fails where the node
// counts differ; with --speed, also where the site has less than a third of the native speed.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { instantiate } from "../site/page/module.js";

const BUILD = process.env.BUILD ?? "build";
const LEAST_RATIO = 1 / 3;

/** The site's files, by their names without the checksum. */
const FILES = new Map(readdirSync(`${BUILD}/site/files`).map((file) => [file.replace(/^\d+-/, ""), readFileSync(`${BUILD}/site/files/${file}`)]));

/** A variant, a FEN and a depth. No book has these positions. */
const SEARCHES = [
  ["queen7x7", "7/1*2q2/3*3/2**3/1Q2*2/5*1/7 w", "12"],
  ["queen11x11", "11/11/11/7q3/11/11/11/3Q7/11/11/11 w", "7"],
  ["skid7x7", "7/2q4/7/7/7/1Q5/7 w", "10"],
  ["knight11x9", "11/11/11/6n4/11/4N6/11/11/11 w", "15"],
  ["isolation", "3p2/6/6/6/6/6/6/2P3 w", "6"],
  ["bonzee", "ppppppppp/ppppppppp/PPPP1pppp/PPPPPPPPP/PPPPPPPPP w", "8"],
];

let printed = "";
const site = instantiate(
  new WebAssembly.Module(FILES.get("isolde.wasm") ?? new Uint8Array()),
  (bytes) => (printed = Buffer.from(bytes).toString()),
  (name) => FILES.get(name),
);
let [nodes, seconds, nativeNodes, nativeSeconds] = [0, 0, 0, 0];
for (const [variant, fen, depth] of SEARCHES) {
  site.answer("search", Buffer.from(String(new URLSearchParams({ variant, fen, depth, time: "60000" }))));
  const answer = JSON.parse(printed);
  nodes += answer.nodes;
  seconds += parseFloat(answer.note.split(" ")[1]);
  const commands = `setoption name UCI_Variant value ${variant}; position fen ${fen}; go depth ${depth} movetime 60000`;
  const output = execFileSync(`${BUILD}/isolde`, [commands], { encoding: "utf8" });
  const [last] = [...output.matchAll(/ nodes (\d+) .* time (\d+)/g)].slice(-1);
  nativeNodes += Number(last[1]);
  nativeSeconds += Number(last[2]) / 1000;
}
const ratio = nativeSeconds / seconds;
console.log(`site: ${nodes} nodes, and ${nativeNodes} in the native build`);
console.log(`site: ${Math.round(nodes / seconds)} nodes a second, ${ratio.toFixed(2)} of the native speed`);
const isSlow = process.argv.includes("--speed") && ratio < LEAST_RATIO;
process.exitCode = nodes && nodes === nativeNodes && !isSlow ? 0 : 1;
