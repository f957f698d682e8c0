/**
 * A raster counts how much of each ink lies on each pixel.
 *
 * A canvas would have to draw all its lines again to lose one. These counts are whole numbers, so
 * a line is taken away exactly by adding it with a negative weight.
 */

export type Rgba = [red: number, green: number, blue: number, opacity: number];

/** One line across a pixel adds this much. */
const FULL = 256;
/** This is the opacity for each 8 counts. Many lines darken slowly, so a thicket keeps its shape. */
const TONES = Float32Array.from({ length: 8 * FULL }, (_, index) => {
  const lines = (8 * index) / FULL;
  return 0.66 * Math.min(1.4 * lines, 1) + 0.05 * Math.log2(1 + lines);
});

export class Raster {
  /** These are the bytes of an ImageData. */
  readonly pixels: Uint8ClampedArray<ArrayBuffer>;
  private readonly counts: Int32Array[];
  /** This marks the pixels that have changed since they were painted. */
  private readonly changed: Uint8Array;

  /** Later inks lie over earlier ones. */
  constructor(
    readonly width: number,
    readonly height: number,
    readonly inks: Rgba[],
  ) {
    this.pixels = new Uint8ClampedArray(4 * width * height);
    this.counts = inks.map(() => new Int32Array(width * height));
    this.changed = new Uint8Array(width * height);
  }

  clear(): void {
    for (const array of [this.pixels, ...this.counts]) array.fill(0);
  }

  /** Add a smooth line, one pixel wide, `weight` times. It must not go upwards. */
  add(ink: number, weight: number, x0: number, y0: number, x1: number, y1: number): void {
    const { width, height, changed } = this;
    const counts = this.counts[ink] as Int32Array;
    const left = Math.min(x0, x1);
    const right = Math.max(x0, x1);
    // It is walked along its longer direction, and each step is shared between two pixels across.
    const isSteep = y1 - y0 >= right - left;
    const start = isSteep ? y0 : left;
    const end = isSteep ? y1 : right;
    const slope = (isSteep ? (x1 - x0) / (y1 - y0) : (y1 - y0) / (x1 - x0)) || 0;
    const origin = (isSteep ? x0 - y0 * slope : y0 - x0 * slope) + slope / 2 - 0.5;
    const along = isSteep ? width : 1;
    const across = isSteep ? 1 : width;
    const breadth = isSteep ? width : height;
    const last = Math.min(end, isSteep ? height : width);
    for (let step = Math.max(Math.floor(start), 0); step < last; step++) {
      const middle = origin + step * slope;
      const side = Math.floor(middle);
      const amount = Math.ceil(FULL * (Math.min(step + 1, end) - Math.max(step, start)));
      const beyond = Math.floor(amount * (middle - side));
      const pixel = step * along + side * across;
      if (side >= 0 && side < breadth) {
        (counts[pixel] as number) += weight * (amount - beyond);
        changed[pixel] = 1;
      }
      if (side >= -1 && side < breadth - 1) {
        (counts[pixel + across] as number) += weight * beyond;
        changed[pixel + across] = 1;
      }
    }
  }

  /** Bring `pixels` up to date. */
  paint(): void {
    const { pixels, counts, inks, changed } = this;
    for (let pixel = 0; pixel < changed.length; pixel++) {
      if (!changed[pixel]) continue;
      changed[pixel] = 0;
      let red = 0;
      let green = 0;
      let blue = 0;
      let covered = 0;
      for (let ink = inks.length - 1; ink >= 0 && covered < 1; ink--) {
        const count = (counts[ink] as Int32Array)[pixel] as number;
        if (!count) continue;
        const colour = inks[ink] as Rgba;
        const share =
          (1 - covered) * (TONES[Math.min(count >> 3, TONES.length - 1)] as number) * colour[3];
        red += share * colour[0];
        green += share * colour[1];
        blue += share * colour[2];
        covered += share;
      }
      pixels[4 * pixel + 3] = 255 * covered;
      if (!covered) continue;
      pixels[4 * pixel] = red / covered;
      pixels[4 * pixel + 1] = green / covered;
      pixels[4 * pixel + 2] = blue / covered;
    }
  }
}
