// Runs first, in the JavaScript of 2009. It tells a browser that it is too old, or gives it what iOS 15.0 lacks.

(function () {
  var tooOld = document.currentScript ? document.currentScript.getAttribute("data-too-old") : "This browser is too old.";

  // Chromium has had all of these since 87, Safari since 14.1 and Firefox since 78.
  var recent = "".replaceAll && document.documentElement.replaceChildren && window.CSS && CSS.supports("inset", "0");
  document.addEventListener("DOMContentLoaded", recent ? supplyDialogs : refuse);
  if (recent) supplySubmitter();

  function refuse() {
    var notice = document.createElement("p");
    notice.setAttribute("role", "alert");
    notice.style.cssText = "margin: 0; padding: 2em; font: 24px/1.4 sans-serif; color: #fff; background: #0b1020";
    notice.textContent = tooOld;
    var body = document.createElement("body");
    body.appendChild(notice);
    document.documentElement.replaceChild(body, document.body);
  }

  function supplySubmitter() {
    var pressed;
    addEventListener("click", function (event) {
      pressed = event.target.closest("button");
      setTimeout(function () { pressed = null; });
    }, true);
    addEventListener("submit", function (event) {
      if (event.submitter || !pressed || pressed.form !== event.target) return;
      Object.defineProperty(event, "submitter", { value: pressed });
    }, true);
  }

  function supplyDialogs() {
    var dialog = document.querySelector("dialog");
    if (!dialog || dialog.showModal) return;
    var backdrop = document.createElement("div");
    backdrop.style.cssText = "position: fixed; z-index: 99; inset: 0; background: rgba(3, 5, 14, 0.72); cursor: pointer";
    backdrop.onclick = function () { dialog.close(); };
    dialog.style.cssText = "position: fixed; z-index: 100; inset: 0; height: fit-content; overflow: auto";
    dialog.hidden = true;
    dialog.open = false;

    function setOpen(open) {
      dialog.toggleAttribute("open", open);
      dialog.open = open;
      dialog.hidden = !open;
    }

    dialog.showModal = function () {
      setOpen(true);
      dialog.before(backdrop);
    };
    dialog.close = function () {
      if (!dialog.open) return;
      setOpen(false);
      backdrop.remove();
      dialog.dispatchEvent(new Event("close"));
    };
  }
})();
