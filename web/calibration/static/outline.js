// Dragging the tray's corners, with the seats' zones drawn as the table would divide them.

import { request } from "/static/requests.js";
import { asJson } from "./calibration.js";

const KEY_STEP = 0.01;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const form = document.getElementById("outline");
const { outline, seats, first, turn } = form.elements;
const stage = form.querySelector(".outline");
const handles = [...form.querySelectorAll(".outline__handle")];
const corners = JSON.parse(outline.value);
let latestDrawing = 0;

const pathOf = (polygon) => `M${polygon.join("L")}Z`;

function place(element, [x, y]) {
  Object.assign(element.style, { left: `${x * 100}%`, top: `${y * 100}%` });
}

function drawOutline() {
  outline.value = JSON.stringify(corners);
  handles.forEach((handle, index) => place(handle, corners[index]));
  form.querySelector(".outline__edge").setAttribute("d", pathOf(corners));
}

function numberOf(zone, index) {
  const number = document.createElement("span");
  number.textContent = index + 1;
  place(number, [0, 1].map((axis) => zone.reduce((sum, corner) => sum + corner[axis], 0) / zone.length));
  return number;
}

async function drawZones() {
  const drawing = ++latestDrawing;
  turn.disabled = seats.value === "0";
  const zoning = { outline: corners, seats: Number(seats.value), first: Number(first.value) };
  const zones = await (await request(form.dataset.zones, asJson(zoning)))?.json();
  if (!zones || drawing !== latestDrawing) return;
  form.querySelector(".outline__zones").setAttribute("d", zones.map(pathOf).join(""));
  form.querySelector(".outline__numbers").replaceChildren(...zones.map(numberOf));
}

function move(index, corner) {
  corners[index] = corner.map((share) => Number(Math.min(Math.max(share, 0), 1).toFixed(4)));
  drawOutline();
}

handles.forEach((handle, index) => {
  handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = stage.getBoundingClientRect();
    move(index, [(event.clientX - left) / width, (event.clientY - top) / height]);
  });
  handle.addEventListener("lostpointercapture", drawZones);
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    move(index, corners[index].map((share, axis) => share + ARROWS[event.key][axis] * KEY_STEP));
    drawZones();
  });
});

seats.addEventListener("change", () => {
  first.value = 0;
  drawZones();
});

turn.addEventListener("click", () => {
  first.value = (Number(first.value) + 1) % Number(seats.value);
  drawZones();
});

drawOutline();
drawZones();
