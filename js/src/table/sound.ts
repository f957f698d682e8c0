/** The sounds are synthesised, so no files are needed. */

import { rankOf } from "../board/piles";
import type { CardMove } from "../shared/protocol";

const SCALE = [0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19, 21];

export class Sound {
  private context: AudioContext | null = null;

  constructor(
    private readonly isOn: () => boolean,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => void this.context?.close());
  }

  /** A card lands. The foundations climb a scale. */
  move({ card, to }: CardMove): void {
    this.flick();
    if (to === "h") this.tone(392 * 2 ** ((SCALE[rankOf(card) - 1] ?? 0) / 12), 0, 0.22);
  }

  refusal(): void {
    this.tone(165, 0, 0.12);
    this.tone(131, 0.09, 0.16);
  }

  win(): void {
    [523, 659, 784, 1047, 784, 1047].forEach((pitch, i) => {
      this.tone(pitch, 0.2 + i * 0.13, i === 5 ? 0.9 : 0.3);
    });
  }

  flick(): void {
    const context = this.open();
    if (!context) return;
    const buffer = context.createBuffer(1, context.sampleRate * 0.05, context.sampleRate);
    buffer.getChannelData(0).forEach((_, i, samples) => {
      samples[i] = (Math.random() - 0.5) * (1 - i / samples.length) ** 3;
    });
    const noise = new AudioBufferSourceNode(context, { buffer });
    const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: 1800 });
    noise.connect(filter).connect(context.destination);
    noise.start();
  }

  private tone(frequency: number, delay: number, length: number): void {
    const context = this.open();
    if (!context) return;
    const start = context.currentTime + delay;
    const oscillator = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.11, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    oscillator.connect(volume).connect(context.destination);
    oscillator.start(start);
    oscillator.stop(start + length);
  }

  private open(): AudioContext | null {
    if (!this.isOn()) return null;
    this.context ??= new AudioContext();
    if (this.context.state === "suspended") void this.context.resume();
    return this.context;
  }
}
