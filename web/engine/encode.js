// A canvas as a picture's file, and that file as a request holds it.

/** A JPEG is written at each of these qualities in turn, until it is small enough. */
const QUALITIES = [0.92, 0.7, 0.4];

/** @type {(canvas: HTMLCanvasElement, type: string, quality?: number) => Promise<Blob>} */
const fileOf = (canvas, type, quality) =>
  new Promise((resolve, reject) => {
    /** @param {Blob | null} file */
    const receive = (file) => (file ? resolve(file) : reject(new Error("the picture cannot be encoded")));
    canvas.toBlob(receive, type, quality);
  });

/** @param {HTMLCanvasElement} canvas */
export const pngOf = (canvas) => fileOf(canvas, "image/png");

/** @type {(canvas: HTMLCanvasElement, maxBytes: number) => Promise<Blob>} */
export async function jpegOf(canvas, maxBytes) {
  for (const quality of QUALITIES) {
    const jpeg = await fileOf(canvas, "image/jpeg", quality);
    if (jpeg.size <= maxBytes) return jpeg;
  }
  throw new Error("the picture is too large to send");
}

/** @type {(file: Blob) => Promise<string>} */
export const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
