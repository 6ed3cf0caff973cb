// Which of the phone's cameras to open. Asked only for a back one, some Samsungs give the ultra-wide lens.

const SIZE = { width: { ideal: 1920 }, height: { ideal: 1080 } };
const MAIN_ON_ANDROID = /\b0, facing back/;

/** Their labels are given only once a camera has been allowed. Unlike their ids, the labels last. */
export async function lenses() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  const cameras = devices.filter(({ kind, label }) => kind === "videoinput" && label);
  return cameras.filter((camera) => !camera.getCapabilities?.().facingMode?.includes("user") && !/front/i.test(camera.label));
}

/** The track of the lens that was chosen, or else of the main one. */
export async function openLens() {
  const first = await open({ facingMode: "environment" });
  const all = await lenses();
  const wanted = all.find(({ label }) => label === localStorage.lens) ?? all.find(({ label }) => MAIN_ON_ANDROID.test(label));
  if (!wanted || wanted.label === first.label) return first;
  first.stop(); // many phones open only one at a time
  return open({ deviceId: { exact: wanted.deviceId } }).catch(() => open({ facingMode: "environment" }));
}

export async function chooseNextLens(track) {
  const labels = (await lenses()).map(({ label }) => label);
  // From the one that was chosen, so that a lens which will not open can be passed.
  const current = labels.includes(localStorage.lens) ? localStorage.lens : track?.label;
  localStorage.lens = labels[(labels.indexOf(current) + 1) % labels.length];
}

async function open(which) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { ...which, ...SIZE } });
  return stream.getVideoTracks()[0];
}
