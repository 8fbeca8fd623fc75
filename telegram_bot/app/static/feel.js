// What is felt and heard. Sound is off until it is asked for.

import { post } from "./telegram.js";

/** Each as its haptic, and its notes in hertz. @type {Record<string, [object, number[]]>} */
const FEELS = {
  pick: [{ type: "selection_change" }, []],
  move: [{ type: "impact", impact_style: "light" }, [330]],
  turn: [{ type: "impact", impact_style: "medium" }, [520, 700]],
  deal: [{ type: "impact", impact_style: "soft" }, [190, 260, 170, 240, 110]],
  call: [{ type: "impact", impact_style: "heavy" }, [98]],
  count: [{ type: "impact", impact_style: "light" }, [880]],
  lose: [{ type: "notification", notification_type: "error" }, [300, 200]],
  win: [{ type: "notification", notification_type: "success" }, [520, 660, 790]],
  refused: [{ type: "notification", notification_type: "warning" }, []],
};

/** @type {AudioContext | undefined} */
let audio;

export const sound = { on: remembered() };

/** A page in a frame may be denied storage. @param {boolean} [on] */
function remembered(on) {
  try {
    if (on !== undefined) localStorage.sound = on;
    return localStorage.sound === "true";
  } catch {
    return on ?? false;
  }
}

export function switchSound() {
  sound.on = remembered(!sound.on);
  feel("turn");
}

/** @param {string} what */
export function feel(what) {
  const [haptic, notes] = FEELS[what];
  post("web_app_trigger_haptic_feedback", haptic);
  if (!sound.on) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of audio.state === "running" ? notes.entries() : []) {
    const start = audio.currentTime + index * 0.08;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0.25 });
    volume.gain.setTargetAtTime(0, start, 0.035);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.25);
  }
}
