// Asks the browser to keep the screen on. Plain HTTP has no wake lock, so there a tiny video plays instead.

export function keepAwake() {
  const hold = navigator.wakeLock ? holdLock : playClip;
  document.addEventListener("visibilitychange", () => document.hidden || hold());
  // Every tap, since only a tap may start sound, and a call or an alarm pauses it.
  addEventListener("click", hold, true);
}

let lock;

async function holdLock() {
  if (!lock || lock.released) lock = await navigator.wakeLock.request("screen").catch(() => null);
}

let clip;

// iOS stays awake only for a file with a sound track, neither muted nor looped. awake.mp4 is four silent, black seconds.
function playClip() {
  if (!clip) {
    if (navigator.audioSession) navigator.audioSession.type = "ambient"; // leaves the player's music on
    const src = new URL("awake.mp4", import.meta.url);
    clip = Object.assign(document.createElement("video"), { src, className: "awake", playsInline: true, ariaHidden: "true" });
    clip.addEventListener("timeupdate", () => clip.currentTime > 2 && (clip.currentTime = 0));
    document.body.append(clip);
  }
  if (clip.paused) clip.play().catch(() => {});
}
