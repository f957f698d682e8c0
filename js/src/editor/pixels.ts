/** A page's Python cannot decode a picture, so the view does, and sends the pixels. */

import { h } from "../shared/dom";
import type { PictureLimits } from "../shared/protocol";

const SHRINK = 0.75;
const SAMPLE = 160;

/** This error's message is for the user. */
export class PictureError extends Error {}

/** A page may show no other kind of address. */
function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new PictureError("That file could not be read."));
    reader.readAsDataURL(blob);
  });
}

/** Return a file as an image. A browser knows its size from its header, before it decodes it. */
export async function imageOf(file: Blob, limits: PictureLimits): Promise<HTMLImageElement> {
  const tooLarge = new PictureError(
    `The picture is too large: the limit is ${limits.filePixels / 1e6} million pixels and ${limits.fileBytes / 1e6} MB.`,
  );
  if (file.size > limits.fileBytes) throw tooLarge;
  // Under this type a browser tells bitmaps by their content, and takes nothing for a drawing.
  const [image, address] = [h("img"), await dataUrl(file.slice(0, file.size, "image/png"))];
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new PictureError("This is not a PNG, JPEG or WebP picture."));
    image.src = address;
  });
  if (image.naturalWidth * image.naturalHeight > limits.filePixels) throw tooLarge;
  return image;
}

/** Return an image as deflated RGB in Base64, as large as the limits of a message allow. */
export async function pixelsOf(image: HTMLImageElement, limits: PictureLimits) {
  const { naturalWidth, naturalHeight } = image;
  let scale = Math.min(1, Math.sqrt(limits.pixels / (naturalWidth * naturalHeight)));
  for (; ; scale *= SHRINK) {
    const scaled = (size: number) => Math.max(Math.floor(size * scale), 1);
    const [width, height] = [scaled(naturalWidth), scaled(naturalHeight)];
    const stream = new Blob([rgbOf(image, width, height)]).stream();
    const packed = await new Response(stream.pipeThrough(new CompressionStream("deflate"))).blob();
    if (Math.ceil(packed.size / 3) * 4 <= limits.characters)
      return { width, height, pixels: (await dataUrl(packed)).split(",")[1] ?? "" };
  }
}

/** Return where the band with the most detail starts. It and its height are shares of the image. */
export function busiestPart(image: HTMLImageElement, share: number): number {
  const rgb = rgbOf(image, SAMPLE, SAMPLE);
  const above = [0];
  for (let row = 0, sum = 0; row < SAMPLE; row++) {
    for (let at = 3 * SAMPLE * row + 3; at < 3 * SAMPLE * (row + 1); at++)
      sum += ((rgb[at] as number) - (rgb[at - 3] as number)) ** 2;
    above.push(sum);
  }
  const bands = above.slice(Math.ceil(share * SAMPLE)).map((sum, top) => sum - (above[top] ?? 0));
  return bands.indexOf(Math.max(...bands)) / SAMPLE;
}

function rgbOf(image: HTMLImageElement, width: number, height: number): Uint8Array<ArrayBuffer> {
  const canvas = h("canvas", { width: String(width), height: String(height) });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new PictureError("This browser has no room to open the picture.");
  context.fillStyle = "grey"; // The reader expects this behind what is transparent.
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  const rgba = context.getImageData(0, 0, width, height).data;
  canvas.width = 0; // Safari is slow to free a canvas, and has a quota for them.
  const rgb = new Uint8Array(3 * width * height);
  for (let from = 0, to = 0; to < rgb.length; from += 4, to += 3) {
    rgb[to] = rgba[from] as number;
    rgb[to + 1] = rgba[from + 1] as number;
    rgb[to + 2] = rgba[from + 2] as number;
  }
  return rgb;
}
