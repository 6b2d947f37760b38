// The worker that runs our Python under Pyodide. The first message says where their files are.
const EXPECTED_BYTES = 15_300_000;
let answer;

const fail = (error) => postMessage({ failed: String(error.message ?? error) });

// Pyodide tells nothing of its downloads, and waits for ever if one fails; so watch them here.
function watchDownloads(kept) {
  const plain = fetch;
  let bytes = 0;
  self.fetch = async (address, options) => {
    try {
      const response = await plain(address, options);
      if (response.status !== 200) throw new Error(`HTTP ${response.status}`);
      const type = response.headers.get("Content-Type");
      if (String(address).endsWith(".wasm") && type !== "application/wasm") {
        postMessage({ failed: String(address), type: type ?? "" });
      }
      if (kept) return response;
      const counter = new WritableStream({
        write: (chunk) => postMessage({ progress: (bytes += chunk.length) / EXPECTED_BYTES }),
      });
      response.clone().body.pipeTo(counter).catch(fail);
      return response;
    } catch (error) {
      fail(`${address}: ${error.message}`);
      // The page now ends this worker; a rejection would only be logged as uncaught.
      return new Promise(() => {});
    }
  };
}

async function start({ pyodide: folder, packages, stdlib, kept }) {
  const [indexURL, stdLibURL] = [folder, stdlib].map((name) => new URL(name, location.href).href);
  watchDownloads(kept);
  const [pyodide, archive] = await Promise.all([
    import(`${indexURL}pyodide.mjs`).then(({ loadPyodide }) =>
      loadPyodide({ indexURL, stdLibURL }),
    ),
    fetch(packages).then((response) => response.arrayBuffer()),
  ]);
  postMessage({ progress: 1 });
  pyodide.unpackArchive(archive, "zip");
  answer = pyodide.pyimport("replayer.browser.calls").answer;
  postMessage({ ready: true });
}

onmessage = ({ data }) => {
  if (!answer) return start(data).catch(fail);
  try {
    postMessage({ id: data.id, ...JSON.parse(answer(data.name, JSON.stringify(data.given))) });
  } catch (error) {
    // After anything but a Python exception, such as running out of memory, Pyodide is dead.
    if (error.name === "PythonError") postMessage({ id: data.id, crash: error.message });
    else fail(error);
  }
};
