/** An AssemblyScript entry file, compiled to WebAssembly by the build. */
declare module '*?kernel' {
  const base64: string;
  export default base64;
}

/** A worker's entry file, bundled into one script by the build. */
declare module '*?worker' {
  const script: string;
  export default script;
}

/** A Temporal workflow's entry file, bundled by the build. */
declare module '*?workflow' {
  const code: string;
  export default code;
}
