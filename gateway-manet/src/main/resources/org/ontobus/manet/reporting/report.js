// @ts-check
"use strict";

/** @typedef {[seconds: number, places: number[], links: number[], busy: number[]]} Still */

/** @type {{sources: number[], subscribers: number[], stills: Still[]}} */
const run = JSON.parse(document.getElementById("run")?.textContent ?? "");
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const slider = /** @type {HTMLInputElement} */ (document.querySelector("input"));
const button = /** @type {HTMLButtonElement} */ (document.querySelector("button"));
const clock = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const last = run.stills.length - 1;
const busiest = run.stills.reduce((most, still) => Math.max(most, ...still[3]), 1);
const MARGIN = 50;
const STILLS_PER_SECOND = 8;

let playing = false;
let drawnMs = 0;

/** @param {string} name @returns {string} */
function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue("--" + name);
}

/** @param {number[]} place @param {number} radius @param {string} name @returns {void} */
function dot([x, y], radius, name) {
  pen.fillStyle = colour(name);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** Nodes glide between two stills; links are those of the earlier. @returns {void} */
function draw() {
  const time = slider.valueAsNumber;
  const [seconds, from, links] = run.stills[Math.floor(time)];
  const [, to, , busy] = run.stills[Math.ceil(time)];
  const places = busy.map((_, node) =>
    [2 * node, 2 * node + 1].map((i) => MARGIN + from[i] + (time % 1) * (to[i] - from[i])));
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.strokeStyle = colour("line");
  pen.lineWidth = 2;
  pen.beginPath();
  for (let i = 0; i < links.length; i += 2) {
    pen.moveTo(places[links[i]][0], places[links[i]][1]);
    pen.lineTo(places[links[i + 1]][0], places[links[i + 1]][1]);
  }
  pen.stroke();
  places.forEach((place, node) => dot(place, MARGIN * Math.sqrt(busy[node] / busiest), "halo"));
  places.forEach((place, node) => {
    const role = run.sources.includes(node) ? "c1" : run.subscribers.includes(node) ? "c0" : "faint";
    dot(place, role === "faint" ? 6 : 10, role);
  });
  clock.value = seconds < 7200 ? seconds.toFixed(0) + " s" : (seconds / 3600).toFixed(1) + " h";
}

/** @param {boolean} on @returns {void} */
function play(on) {
  playing = on;
  button.textContent = on ? "Pause" : "Play";
}

/** @param {number} nowMs @returns {void} */
function advance(nowMs) {
  if (playing) {
    slider.valueAsNumber = (slider.valueAsNumber + (STILLS_PER_SECOND * (nowMs - drawnMs)) / 1000) % last;
    draw();
  }
  drawnMs = nowMs;
  requestAnimationFrame(advance);
}

slider.max = String(last);
slider.addEventListener("input", () => {
  play(false);
  draw();
});
button.addEventListener("click", () => play(!playing));
draw();
play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
requestAnimationFrame(advance);
