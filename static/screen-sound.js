// Sounds the round clock's warning and its end. A browser allows no sound before a tap.
const Audio = window.AudioContext || window.webkitAudioContext;
const root = document.documentElement;
// Each note is its pitch, its start and its length. Two bright chimes; and three long, low blasts.
const SOUNDS = {
  ready: { wave: "sine", notes: [[660, 0, 0.15]] },
  warning: { wave: "triangle", notes: [[1175, 0, 0.35], [880, 0.4, 0.6], [1175, 1.2, 0.35], [880, 1.6, 0.6]] },
  end: { wave: "sawtooth", notes: [[311, 0, 0.9], [311, 1.1, 0.9], [311, 2.2, 2]] },
};
const BETWEEN_TESTS = 3;
// A moment missed by more seconds than this, as while the laptop slept, is left to pass.
const TOO_LATE = 10;
// Asking the server's time again may move the clock back by this much, which adds no time.
const JITTER = 2;
let context = null;
let output = null;
let round = null;
let armed = {};

function play(name, after = 0) {
  if (!output || context.state !== "running") return;
  for (const [pitch, offset, length] of SOUNDS[name].notes) {
    const start = context.currentTime + after + offset;
    const tone = context.createOscillator();
    const volume = context.createGain();
    tone.type = SOUNDS[name].wave;
    tone.frequency.value = pitch;
    // A note that starts or stops at full volume clicks.
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.8, start + 0.02);
    volume.gain.setValueAtTime(0.8, start + length - 0.1);
    volume.gain.linearRampToValueAtTime(0, start + length);
    tone.connect(volume);
    volume.connect(output);
    tone.start(start);
    tone.stop(start + length);
  }
}

function showState() {
  const muted = Boolean(context) && !output;
  const on = Boolean(output) && context.state === "running";
  root.classList.toggle("sound-on", on);
  root.classList.toggle("sound-muted", muted);
  root.classList.toggle("sound-off", !on && !muted);
}

async function turnOn() {
  context = context || Object.assign(new Audio(), { onstatechange: showState });
  output = output || context.createGain();
  output.connect(context.destination);
  await context.resume();
  showState();
  play("ready");
}

function mute() {
  output.disconnect();
  output = null;
  showState();
}

// A sound is armed while its moment is seen to be ahead. So it sounds once, not on a page opened
// later, and again when added minutes put the moment ahead once more.
function watch(name, ahead) {
  if (ahead > (name in armed ? JITTER : 0)) armed[name] = true;
  if (ahead > 0) return;
  if (armed[name] && ahead >= -TOO_LATE) play(name);
  armed[name] = false;
}

if (Audio) {
  document.addEventListener("clock:tick", ({ detail }) => {
    if (detail.round !== round) armed = {};
    round = detail.round;
    if (detail.warning !== null) watch("warning", detail.left - detail.warning);
    if (detail.warning !== 0) watch("end", detail.left);
  });
  document.addEventListener("click", ({ target }) => {
    if (target.id === "sound-on") turnOn();
    if (target.id === "sound-off") mute();
    if (target.id === "sound-test") {
      play("warning");
      play("end", BETWEEN_TESTS);
    }
  });
  showState();
}
