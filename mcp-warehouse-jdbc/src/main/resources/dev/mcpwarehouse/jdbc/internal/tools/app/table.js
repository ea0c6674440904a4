// The rows as a table. A heading sorts up, then down, then back to the query's order, with NULL last.

function table({ names, kinds, rows }) {
  const align = (column) => (isNumber(kinds[column]) ? 'number' : '');
  const lines = new Map(rows.map((row) => {
    const line = element('tr', '');
    line.append(...row.map((value, column) =>
      element('td', value ?? 'NULL', `${align(column)} ${value === null ? 'null' : value.length > 60 ? 'long' : ''}`)));
    return [row, line];
  }));
  const whole = element('table', '');
  const headings = whole.createTHead().insertRow();
  const body = whole.createTBody();
  body.append(...lines.values());

  function sort(heading, column) {
    const order = { null: 'ascending', ascending: 'descending', descending: null }[heading.ariaSort];
    for (const other of headings.cells) other.ariaSort = other === heading ? order : null;
    const compare = comparator(kinds[column]);
    const sign = order === 'ascending' ? 1 : -1;
    const sorted = order === null ? rows : rows.toSorted(({ [column]: a }, { [column]: b }) =>
      a === null || b === null ? (a === null) - (b === null) : sign * compare(a, b));
    body.append(...sorted.map((row) => lines.get(row)));
  }

  names.forEach((name, column) => {
    const heading = Object.assign(element('th', '', align(column)), { scope: 'col' });
    heading.append(Object.assign(element('button', name), { onclick: () => sort(heading, column) }));
    headings.append(heading);
  });
  return whole;
}
