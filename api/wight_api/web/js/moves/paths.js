// Drawing a path over the `links` of `state.run`. Whether it is a legal route is for the server's quote to say.

export function stopsOf(path) {
  return path.filter((place) => place.includes("-"));
}

/** The paths one link longer than this one, at its last stop, over track that no path in `taken` has. */
export function extensions(links, path, taken) {
  const used = taken.map((each) => ` ${each.join(" ")} `).join("|");
  return links
    .map(({ from, to, via }) => [
      [from, ...via, to],
      [to, ...via.toReversed(), from],
    ])
    .filter((ways) => !ways.some((way) => used.includes(` ${way.join(" ")} `)))
    .flat()
    .filter((way) => way[0] === path.at(-1) && !path.includes(way.at(-1)))
    .map((way) => [...path, ...way.slice(1)]);
}

/** For each stop that can be reached from either end of a path, the path with the fewest stops that goes on to it. */
export function continuations(links, path, taken) {
  const found = new Map();
  const queue = [path, path.toReversed()];
  for (const shorter of queue) {
    for (const longer of extensions(links, shorter, taken)) {
      if (found.has(longer.at(-1))) continue;
      found.set(longer.at(-1), longer);
      queue.push(longer);
    }
  }
  return found;
}

/** The path without one of its stops: an end is taken off, and any other stop becomes the end. */
export function shortened(path, stop) {
  const stops = stopsOf(path);
  if (stops.length === 1) return [];
  if (stop === stops[0]) return path.slice(path.indexOf(stops[1]));
  return path.slice(0, path.indexOf(stop === stops.at(-1) ? stops.at(-2) : stop) + 1);
}
