// The cheap check that decides whether a picture is worth sending.

const WIDTH = 240;
const LEVELS = 18; // of one colour, beyond a sensor's noise at this size
const PIXELS = 4;

export class MotionCheck {
  constructor() {
    this.context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  }

  /** Compares with the last picture that moved, so that slow creep adds up. */
  moved(picture) {
    const height = Math.round((WIDTH * picture.height) / picture.width);
    Object.assign(this.context.canvas, { width: WIDTH, height });
    this.context.imageSmoothingQuality = "medium";
    this.context.drawImage(picture, 0, 0, WIDTH, height);
    const now = this.context.getImageData(0, 0, WIDTH, height).data;
    const moved = this.anchor?.length !== now.length || countChanged(this.anchor, now) >= PIXELS;
    if (moved) this.anchor = now;
    return moved;
  }
}

function countChanged(before, now) {
  const differs = (index) => Math.abs(before[index] - now[index]) > LEVELS;
  let count = 0;
  for (let red = 0; red < now.length; red += 4) count += differs(red) || differs(red + 1) || differs(red + 2);
  return count;
}
