// Where the cells of a map lie, in cell widths from its top left corner.
const HEX_ROW = Math.sqrt(3) / 2;
const SQUARE = [[-.5, -.5], [.5, -.5], [.5, .5], [-.5, .5]];
const HEX = [[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]].map(([x, y]) => [x / 2, y * HEX_ROW / 3]);

const letters = (column) => (column < 26 ? "" : letters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + column % 26);

export class Cells {
  // `layer` is any SVG layer of the map.
  constructor(layer) {
    const { grid, columns, rows } = layer.dataset;
    const { width, height } = layer.viewBox.baseVal;
    Object.assign(this, { hexes: grid === "hex", columns: Number(columns), rows: Number(rows), width, height });
  }

  // Null off the map.
  name(column, row) {
    return column >= 0 && column < this.columns && row >= 0 && row < this.rows ? letters(column) + (row + 1) : null;
  }

  // The column and the row, counted from 0.
  place(name) {
    const [, column, row] = name.match(/([A-Z]+)(\d+)/);
    return [[...column].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1, row - 1];
  }

  centre(name) {
    return this.centreOf(...this.place(name));
  }

  centreOf(column, row) {
    return this.hexes ? [column + (row & 1 ? 1 : .5), HEX_ROW * (row + 2 / 3)] : [column + .5, row + .5];
  }

  // The name of the cell that holds a point.
  at(x, y) {
    if (!this.hexes) return this.name(Math.floor(x), Math.floor(y));
    const above = Math.floor(y / HEX_ROW - 2 / 3);
    const [one, other] = [above, above + 1].map((row) => [Math.floor(x - (row & 1) / 2), row]);
    const away = (place) => Math.hypot(this.centreOf(...place)[0] - x, this.centreOf(...place)[1] - y);
    return this.name(...(away(one) <= away(other) ? one : other));
  }

  // A large token may be held by any of its cells, and a move names its first. This is that cell after a drag.
  dragged({ token, cell: held }, dropped) {
    const [own, from, to] = [token.dataset.cell, held, dropped].map((name) => this.centre(name));
    return this.at(...own.map((at, axis) => at + to[axis] - from[axis]));
  }

  // Path data for the cell's edge.
  outline(name) {
    const [x, y] = this.centre(name);
    return `M${(this.hexes ? HEX : SQUARE).map(([across, down]) => `${x + across} ${y + down}`).join("L")}Z`;
  }
}
