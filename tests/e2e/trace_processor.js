// Runs Perfetto's trace processor, as it is built for a web worker, in the folder that is named.
// Passes it the requests on standard input, and writes its answers to standard output.
const fs = require("fs");
const path = require("path");

const read = (name) => fs.readFileSync(path.join(process.argv[2], name));
globalThis.self = { location: { href: "" } };
globalThis.importScripts = () => {};
globalThis.XMLHttpRequest = class {
  open(method, name) {
    this.response = read(name);
  }
  send() {}
};
require("vm").runInThisContext(read("engine_bundle.js").toString());

const port = { postMessage: (answer) => fs.writeSync(1, answer) };
self.onmessage({ data: port });
setImmediate(() => port.onmessage({ data: new Uint8Array(fs.readFileSync(0)) }));
