// Rows of the table.

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const count = (value) => value.toLocaleString("en-US");
export const ms = (time) => `${time < 100 ? time.toFixed(1) : count(Math.round(time))} ms`;

export function row(what, measured, baseline = "") {
  console.log(`| ${what} | ${measured} | ${baseline} | | |`);
}

export function budget(what, measured, baseline, allowed, isMet) {
  console.log(`| ${what} | ${measured} | ${baseline} | ${allowed} | ${isMet ? "met" : "**missed**"} |`);
}

/** For a time that may be at most `factor` times its baseline. */
export function ratio(what, time, baseline, factor) {
  budget(what, `${ms(time)}, ${(time / baseline).toFixed(2)}×`, ms(baseline), `${factor}×`, time <= baseline * factor);
}

export async function medianOf(runs, measure) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await measure(run));
  return median(times);
}
