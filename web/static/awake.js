// Asks the browser to keep the screen on. Plain HTTP has no wake lock, so there a tiny video plays instead.

// Safari stays awake only for a file with a sound track, neither muted nor looped, which takes a tap to start.
// Other browsers count a muted one that fills the page. It needs no tap, and does not turn the player's music down.
const NEEDS_SOUND = navigator.vendor.startsWith("Apple");

export function keepAwake() {
  const hold = navigator.wakeLock ? holdLock : playClip;
  hold(); // nobody ever taps a television
  document.addEventListener("visibilitychange", () => document.hidden || hold());
  addEventListener("click", hold, true); // every tap, since a call or an alarm pauses the clip
}

let lock;

async function holdLock() {
  if (!lock || lock.released) lock = await navigator.wakeLock.request("screen").catch(() => null);
}

let clip;

// awake.mp4 is four silent, black seconds.
function playClip() {
  if (!clip) {
    if (navigator.audioSession) navigator.audioSession.type = "ambient"; // leaves the player's music on
    clip = document.createElement("video");
    Object.assign(clip, { className: "awake", muted: !NEEDS_SOUND, loop: !NEEDS_SOUND, playsInline: true });
    clip.setAttribute("aria-hidden", "true");
    clip.src = new URL("awake.mp4", import.meta.url);
    if (NEEDS_SOUND) clip.addEventListener("timeupdate", () => clip.currentTime > 2 && (clip.currentTime = 0));
    document.body.append(clip);
  }
  if (clip.paused) clip.play().catch(() => {});
}
