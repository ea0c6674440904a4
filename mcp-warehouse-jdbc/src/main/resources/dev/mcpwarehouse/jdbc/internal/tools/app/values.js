// Reads the text that the model gets, and orders its values. A value stays the text that the database gave.

/** A bare NULL is SQL's, a quoted one is text, and an empty line ends the rows. */
function readResult(text) {
  const field = /(?:"([^"]*(?:""[^"]*)*)"|([^,\n]*))(,|\n|$)/y;
  const lines = [];
  let line = [];
  while (line.length > 0 || (field.lastIndex < text.length && text[field.lastIndex] !== '\n')) {
    const [, quoted, bare, end] = field.exec(text);
    line.push(quoted?.replaceAll('""', '"') ?? (bare === 'NULL' ? null : bare));
    if (end !== ',') {
      lines.push(line);
      line = [];
    }
  }
  return { names: lines[0], rows: lines.slice(1), notes: text.slice(field.lastIndex).split('\n').filter(Boolean) };
}

const isNumber = (kind) => ['integer', 'decimal', 'float'].includes(kind);
const isTime = (kind) => kind === 'date' || kind === 'timestamp';

/** A time without a zone is read as UTC, so that the reader's own zone plays no part. */
function millis(text) {
  const [, day, clock, zone] = /^(\d{4}-\d\d-\d\d)(?:[ T]([\d:.]+) ?([+-]\d\d(?::\d\d)?)?)?/.exec(text) ?? [];
  return Date.parse(`${day}T${clock ?? '00:00'}${zone ? zone.padEnd(6, ':00') : 'Z'}`);
}

/** Tells apart numbers that are the same as doubles. */
function compareDigits(a, b) {
  const parts = [a, b].map((text) => /^(-?\d+)(?:\.(\d+))?$/.exec(text));
  if (parts.includes(null)) return 0;
  const scale = Math.max(...parts.map((part) => part[2]?.length ?? 0));
  const [x, y] = parts.map(([, whole, fraction = '']) => BigInt(whole + fraction.padEnd(scale, '0')));
  return Number(x - y);
}

function comparator(kind) {
  const { compare } = new Intl.Collator();
  const rank = (number) => (Number.isNaN(number) ? Infinity : number);
  if (isNumber(kind)) return (a, b) => rank(Number(a)) - rank(Number(b)) || compareDigits(a, b);
  return isTime(kind) ? (a, b) => rank(millis(a)) - rank(millis(b)) || compare(a, b) : compare;
}

/** Every piece of a result enters the page through this, as text. */
function element(tag, text, className = '') {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}
