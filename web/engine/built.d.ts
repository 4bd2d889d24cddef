// Modules that scripts/build-site.js provides to the builds with no server.

declare module "built:glue" {
  export function initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  export function answer(request: string): string;
}

declare module "built:engine-address" {
  const address: string;
  export default address;
}

declare module "built:worker-source" {
  const source: string;
  export default source;
}
