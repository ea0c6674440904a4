// Draws one column of figures at a time, since two columns seldom share a unit.

const COLOURS = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#8c6bb1', '#999933'];
const MOST_BARS = 60;

/**
 * Lines where the first column is a time, and bars where it is a label. A second column of labels splits the lines.
 * Rows that do not have one place each in such a picture get none.
 */
function layOut({ names, kinds, rows }) {
  const measures = [...names.keys()].filter((i) => i > 0 && isNumber(kinds[i]) && !/(^|_)(id|key)$/i.test(names[i]));
  const overTime = isTime(kinds[0]) && rows.every((row) => row[0] !== null && Number.isFinite(millis(row[0])));
  const isSplit = overTime && kinds[1] === 'text';
  const xs = [...new Set(rows.map((row) => row[0]))];
  const series = Map.groupBy(rows, (row) => (isSplit ? row[1] : ''));
  const places = [...series.values()].map((members) => new Map(members.map((row) => [row[0], row])));
  const suits = measures.length > 0 && xs.length > 1 && (overTime || xs.length <= MOST_BARS) && series.size <= COLOURS.length
    && places.reduce((count, place) => count + place.size, 0) === rows.length;
  if (overTime) xs.sort(comparator('timestamp'));
  return suits ? { measures, overTime, isSplit, xs, labels: [...series.keys()], places } : null;
}

/** Returns what removes the chart again. */
function draw(frame, tooltip, { overTime, isSplit, xs, labels, places }, measure, name) {
  const { color: stroke, borderColor, fontFamily } = getComputedStyle(frame);
  const axis = { stroke, font: `12px ${fontFamily}`, grid: { stroke: borderColor, width: 1 }, ticks: { show: false } };
  const exact = places.map((place) => xs.map((x) => place.get(x)?.[measure]));
  const figures = exact.map((values) => values.map((value) => (Number.isFinite(Number(value ?? NaN)) ? Number(value) : null)));
  const positions = xs.map((x, i) => (overTime ? millis(x) / 1000 : i));
  const room = Math.max(8, Math.floor(frame.clientWidth / xs.length / 9));
  const short = (label) => (label.length > room ? `${label.slice(0, room - 1)}…` : label);
  const figure = new Intl.NumberFormat(undefined, { notation: 'compact', maximumSignificantDigits: 4 });

  function tell({ cursor: { idx, left } }) {
    tooltip.hidden = idx == null;
    if (idx == null) return;
    tooltip.replaceChildren(element('strong', xs[idx] ?? 'NULL'));
    exact.forEach((values, i) => {
      if (values[idx] === undefined) return;
      const mark = element('span', '\n● ');
      mark.style.color = COLOURS[i];
      tooltip.append(mark, `${isSplit ? labels[i] ?? 'NULL' : name}: ${values[idx] ?? 'NULL'}`);
    });
    const isLeft = left < frame.clientWidth / 2 - 30;
    Object.assign(tooltip.style, { left: isLeft ? 'auto' : '64px', right: isLeft ? '8px' : 'auto' });
  }

  const plot = new uPlot({
    width: frame.clientWidth,
    height: frame.clientHeight,
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), 'Etc/UTC'),
    scales: overTime ? {} : {
      x: { time: false, range: [-0.5, xs.length - 0.5] },
      y: { range: (_, low, high) => uPlot.rangeNum(Math.min(0, low), Math.max(0, high), 0.1, true) },
    },
    axes: [
      overTime ? axis : { ...axis, size: 28, grid: { show: false }, space: 70, incrs: [1, 2, 5, 10, 20, 50],
        values: (_, ticks) => ticks.map((i) => (i in xs ? short(xs[i] ?? 'NULL') : '')) },
      { ...axis, size: 60, values: (_, ticks) => ticks.map(figure.format) },
    ],
    series: [{}, ...labels.map((_, i) => (overTime
      ? { stroke: COLOURS[i], width: 2 }
      : { fill: COLOURS[i], width: 0, points: { show: false }, paths: uPlot.paths.bars({ size: [0.7, 90] }) }))],
    hooks: { setCursor: [tell] },
  }, [positions, ...figures], frame);

  frame.onkeydown = (event) => {
    const now = plot.cursor.idx ?? -1;
    const next = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: xs.length - 1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    plot.setCursor({ left: plot.valToPos(positions[Math.max(0, Math.min(xs.length - 1, next))], 'x'), top: 10 });
  };
  frame.onblur = () => plot.setCursor({ left: -10, top: -10 });
  return () => plot.destroy();
}

/** The names of a split chart's lines, each after its colour. */
function legend({ isSplit, labels }) {
  return (isSplit ? labels : []).flatMap((label, i) => {
    const mark = element('span', ' ● ');
    mark.style.color = COLOURS[i];
    return [mark, label ?? 'NULL'];
  });
}
