// Draws a search tree, and shows it as it stood at any step.
import { byId, classes, svg } from "../dom.js";
import { EMPTY } from "../game/games.js";
import { drawPiece } from "../board/pieces.js";
import { boundText, childrenOf, valueText } from "./tree-steps.js";

/** @import {Step} from "./tree-steps.js" */
/** @import {Tree, TreeNode, Variant} from "../types.js" */

const [THUMBNAIL, ABOVE, LABELS_HEIGHT, LABELS_WIDTH, GAP, LEVELS_WIDTH] = [54, 20, 50, 56, 20, 56];
/** In a tree this large, boards would take long to draw and be too many to read. */
const MAX_THUMBNAILS = 400;
const MAX_SCALE = 3;

/** Leaves stand side by side, and a parent over the middle of its children. @param {TreeNode[][]} children */
function layOut(children) {
  const xs = children.map(() => 0);
  let columns = 0;
  /** @param {number} id */
  const place = (id) => {
    const below = children[id].map((child) => place(child.id));
    xs[id] = below.length ? (below[0] + below[below.length - 1]) / 2 : columns++ + 0.5;
    return xs[id];
  };
  place(0);
  return { xs, columns };
}

export class TreeDrawing {
  /** @param {Variant} variant @param {Tree} tree @param {string[]} cells Those of each node. */
  constructor(variant, tree, cells) {
    this.cells = cells;
    this.variant = variant;
    this.tree = tree;
    const { xs, columns } = layOut(childrenOf(tree.tree));
    this.xs = xs;
    this.columns = columns;
    this.cell = THUMBNAIL / Math.max(variant.width, variant.height);
    this.boardHeight = tree.tree.length > MAX_THUMBNAILS ? 0 : this.cell * variant.height;
    this.levels = 1 + Math.max(...tree.tree.map((node) => node.ply));
    this.scale = 1;
    /** @type {Step[]} */
    this.steps = [];
    this.layout = this.layoutWith(false);
    this.shapes = this.draw();
  }

  /** @param {boolean} isBeside Whether a node's numbers stand beside its board, and not below it. */
  layoutWith(isBeside) {
    const height = isBeside ? Math.max(this.boardHeight + 4, LABELS_HEIGHT) : this.boardHeight + LABELS_HEIGHT;
    return { isBeside, column: THUMBNAIL + 18 + (isBeside ? LABELS_WIDTH : 0), row: ABOVE + height + GAP };
  }

  draw() {
    const shapes = this.tree.tree.map((node) => this.drawNode(node));
    byId("tree").setAttribute("viewBox", `0 0 ${this.columns * this.layout.column} ${this.levels * this.layout.row}`);
    byId("tree").replaceChildren(...shapes.map((shape) => shape.group));
    return shapes;
  }

  /** @param {string} cells */
  drawThumbnail(cells) {
    const { variant, cell, boardHeight } = this;
    const width = cell * variant.width;
    const board = svg("g", { class: "thumbnail", transform: `translate(${-(width + (this.layout.isBeside ? LABELS_WIDTH : 0)) / 2})` });
    if (!boardHeight) return board;
    const files = Array.from({ length: variant.width - 1 }, (_, file) => `M${(file + 1) * cell},0V${boardHeight}`);
    const ranks = Array.from({ length: variant.height - 1 }, (_, rank) => `M0,${(rank + 1) * cell}H${width}`);
    board.append(svg("rect", { width, height: boardHeight, rx: 2, class: "ground" }));
    board.append(svg("path", { d: [...files, ...ranks].join(""), class: "grid" }));
    [...cells].forEach((content, index) => {
      if (content === EMPTY) return;
      const [x, y] = [(index % variant.width) * cell, boardHeight - (Math.floor(index / variant.width) + 1) * cell];
      board.append(svg("svg", { x, y, width: cell, height: cell }, drawPiece(variant, content)));
    });
    return board;
  }

  /** @param {TreeNode} node */
  drawNode({ id, parent, ply, move }) {
    const { xs, layout } = this;
    const { isBeside, column, row } = layout;
    const [left, below] = isBeside ? [THUMBNAIL / 2 + 2, -2] : [0, this.boardHeight];
    const value = svg("text", { x: left, y: below + 15, class: "value" });
    const window = [30, 44].map((y) => svg("text", { x: left, y: below + y }));
    const transform = `translate(${xs[id] * column},${ply * row + ABOVE + GAP / 2})`;
    const group = svg("g", { "data-node": id, transform });
    if (parent !== null) {
      const [x, top, bottom] = [(xs[parent] - xs[id]) * column, -ABOVE - GAP, -ABOVE + 4];
      const middle = (top + bottom) / 2;
      group.append(svg("path", { d: `M${x},${top}C${x},${middle} 0,${middle} 0,${bottom}`, class: "edge" }));
    }
    const halo = { x: 2 - column / 2, y: 2 - ABOVE, width: column - 4, height: row - GAP - 1, rx: 8, class: "halo" };
    group.append(svg("rect", halo), svg("text", { y: -4, class: "move" }, move ?? ""));
    group.append(this.drawThumbnail(this.cells[id]), value, ...window);
    return { group, value, window };
  }

  /** A small tree grows to fill the frame. @param {boolean} fits Whether a large one shrinks into it. */
  resize(fits) {
    const frame = byId("tree-frame");
    /** The scales at which it would fill the frame's width and its height. @param {typeof this.layout} layout */
    const scalesOf = ({ column, row }) => [
      (frame.clientWidth - LEVELS_WIDTH - 2) / (this.columns * column),
      (frame.clientHeight - 2) / (this.levels * row),
    ];
    const [tall, wide] = [false, true].map((isBeside) => this.layoutWith(isBeside));
    const layout = Math.min(...scalesOf(wide)) > Math.min(...scalesOf(tall)) ? wide : tall;
    if (layout.isBeside !== this.layout.isBeside) {
      this.layout = layout;
      this.shapes = this.draw();
    }
    const [across, down] = scalesOf(layout);
    // One that must scroll sideways anyway is as large as the height allows, so that it can be read from afar.
    const readable = Math.max(1, across < 1 ? Math.min(down, frame.clientWidth / 1000) : Math.min(across, down));
    this.scale = Math.max(0, Math.min(MAX_SCALE, fits ? Math.min(across, down) : readable));
    const [width, row] = [this.columns * layout.column * this.scale, layout.row * this.scale];
    Object.assign(byId("tree").style, { width: `${width}px`, height: `${this.levels * row}px` });
    Object.assign(byId("levels").style, { width: `${LEVELS_WIDTH}px`, height: `${this.levels * row}px` });
    const labels = Array.from({ length: this.levels }, (_, ply) =>
      svg("text", { x: LEVELS_WIDTH / 2, y: (ply + 0.45) * row }, ply % 2 ? "▼ Min" : "▲ Max"),
    );
    byId("levels").replaceChildren(...labels);
    if (this.steps.length) this.show(this.steps);
  }

  /** @param {Step[]} steps Those taken so far. */
  show(steps) {
    const nodes = this.tree.tree;
    const left = new Set(steps.filter((step) => step.event === "leave").map((step) => step.node));
    const seen = new Set(steps.flatMap((step) => [step.node, ...step.skipped]));
    const { node: current, owner, before } = steps[steps.length - 1];
    const windows = new Map(steps.map((step) => [step.owner, step.window]));
    const bestSoFar = this.bestSoFar(left);
    for (const node of nodes) {
      const { group, value, window } = this.shapes[node.id];
      const cut = seen.has(node) && node.kind === "cut";
      const best = node.parent !== null && left.has(nodes[node.parent]) && nodes[node.parent].best === node.id;
      group.setAttribute("class", classes({ node: true, waiting: !seen.has(node), cut, best, current: node === current }));
      const running = bestSoFar.get(node.id);
      const open = running === undefined ? "?" : `${valueText(running)}?`;
      value.textContent = cut ? "cut" : left.has(node) ? boundText(node) : seen.has(node) ? open : "";
      const bounds = node.kind === "inner" && this.tree.algorithm !== "minimax" ? windows.get(node) : undefined;
      window.forEach((label, index) => {
        label.textContent = bounds ? `${"αβ"[index]} ${valueText(bounds[index])}` : "";
        const changed = node === owner && bounds && bounds[index] !== before[index];
        label.setAttribute("class", classes({ window: true, changed }));
      });
    }
    this.steps = steps;
    this.follow(current);
  }

  /** For each node, the best of the values that have come up to it. @param {Set<TreeNode>} left */
  bestSoFar(left) {
    /** @type {Map<number | null, number>} */
    const values = new Map();
    for (const { parent, level, value = 0 } of left) {
      values.set(parent, (level === "min" ? Math.max : Math.min)(value, values.get(parent) ?? value));
    }
    return values;
  }

  /** Scrolls to a node, where any of it is out of sight. @param {TreeNode} node */
  follow(node) {
    const frame = byId("tree-scroll");
    const [width, height] = [this.layout.column * this.scale, this.layout.row * this.scale];
    const [left, top] = [(this.xs[node.id] - 0.5) * width, node.ply * height];
    const across = frame.clientWidth - LEVELS_WIDTH;
    if (left < frame.scrollLeft || left + width > frame.scrollLeft + across) frame.scrollLeft = left - (across - width) / 2;
    // Its parent is shown too where there is room, since that is where α and β change.
    const from = frame.clientHeight >= 2 * height ? top - height : top;
    frame.scrollTop = Math.min(from, Math.max(frame.scrollTop, top + height - frame.clientHeight));
  }
}
