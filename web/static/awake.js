// Asks the browser to keep the screen on. Plain HTTP has no wake lock, so there a tiny video plays instead.

export function keepAwake() {
  const hold = navigator.wakeLock ? holdLock : playVideo;
  document.addEventListener("visibilitychange", () => document.hidden || hold());
  addEventListener("click", hold, { once: true });
}

function holdLock() {
  navigator.wakeLock.request("screen").catch(() => {});
}

let video;

function playVideo() {
  if (!video) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
    if (!canvas.captureStream) return;
    setInterval(() => canvas.getContext("2d").fillRect(0, 0, 16, 16), 1000);
    video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, ariaHidden: "true" });
    video.className = "awake";
    video.srcObject = canvas.captureStream(1);
    document.body.append(video);
  }
  video.play().catch(() => {});
}
