// Modules that scripts/build-site.js provides to the builds with no server.

declare module "built:engine-glue" {
  export function initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  export function answer(request: string): string;
}

declare module "built:recogniser-glue" {
  export function initSync(options: { module: WebAssembly.Module }): unknown;
  export function findBoards(
    width: number,
    height: number,
    pixels: Uint8Array,
    kind?: string,
    corners?: Float64Array,
    columns?: number,
    rows?: number,
  ): string;
}

/** `built:NAME-address` is where a WebAssembly module is, and `built:NAME-worker` is the source of its worker. */
declare module "built:*" {
  const text: string;
  export default text;
}
