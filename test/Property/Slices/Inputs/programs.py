"""Random programs. Each kind returns its results, and the fewest slices that
can compute them, or None where that is not known."""

from dataclasses import replace

from builder import Window, static


def read_chain(b, memref=False):
    value = b.container(memref)
    for _ in range(b.random.randint(1, 4)):
        value = b.maybe_cast(b.read(value, b.window(value, may_repeat=True)))
    window = b.window(value)
    if memref or not b.chance(0.2):
        return [b.read(value, window)], 1
    result, carried = b.open_loop(
        b.empty(window.keep(window.sizes)), parallel=False)
    b.close_loop(b.copy(b.read(value, window), carried))
    return [result], 1


def subview_chain(b):
    return read_chain(b, memref=True)


def write_chain(b):
    grid = b.container()
    windows = [b.window(grid)]
    for _ in range(b.random.randint(1, 3)):
        windows.append(b.whole(windows[-1].keep(windows[-1].sizes)))
    parallel = b.chance(0.3)
    if parallel:
        result, grid = b.open_loop(grid, parallel)
    value = b.argument(windows[-1].keep(windows[-1].sizes))
    for window in reversed(windows[1:]):
        make = b.empty if b.chance(0.5) else b.argument
        value = b.write(value, make(window.sizes), window)
    value = b.write(value, grid, windows[0], parallel)
    return [result if parallel else value], 1


def update_nest(b):
    stages, windows = [b.container()], []
    loop = b.random.choice([None, None, "for", "forall"])
    if loop:
        result, stages[0] = b.open_loop(stages[0], loop == "forall")
    for _ in range(b.random.randint(2, 4)):
        windows.append(b.window(stages[-1]))
        stages.append(b.read(stages[-1], windows[-1]))
    value = b.update(stages.pop())
    while stages:
        value = b.write(value, stages.pop(), windows.pop(),
                        loop == "forall" and not stages)
    if loop == "for":
        b.close_loop(value)
    return [result if loop else value], 2


def update_row(b):
    """A tile that is updated piece by piece, as after unrolling."""
    grid = b.container()
    looped = b.chance(0.5)
    if looped:
        result, grid = b.open_loop(grid, parallel=False)
    outer = b.window(grid)
    tile, slices = b.read(grid, outer), 0
    for _ in range(b.random.randint(2, 4)):
        window = b.window(tile)
        if b.chance(0.8):
            piece, slices = b.update(b.read(tile, window)), slices + 2
        else:
            piece, slices = b.argument(window.keep(window.sizes)), slices + 1
        tile = b.write(piece, tile, window)
    value = b.write(tile, grid, outer)
    if looped:
        b.close_loop(value)
    return [result if looped else value], slices


def window_inside(b, outer):
    offsets, sizes, steps = [], [], []
    for offset, size, step in zip(outer.offsets, outer.sizes, outer.steps):
        if size.static:
            first = b.random.randrange(size.value)
            size = static(b.random.randint(1, size.value - first))
            offset = b.plus(offset, step, first)
        offsets.append(offset)
        sizes.append(size)
        steps.append(step)
    return Window(tuple(offsets), tuple(sizes), tuple(steps),
                  b.choose_kept(sizes))


def read_of_write(b):
    grid = b.container()
    written = b.window(grid)
    read, fewest = window_inside(b, written), 1
    if b.chance(0.5):
        # Both select statically along one dimension, and may overlap there.
        read = b.window(grid)
        dim = b.random.randrange(len(grid.sizes))

        def pin(window):
            if window.sizes[dim].value == 0:
                # Stated statically, an empty slice cannot run backwards.
                steps = list(window.steps)
                steps[dim] = static(1)
                window = replace(window, steps=tuple(steps))
            pinned = replace(window, **{
                part: tuple(static(index.value) if d == dim else index
                            for d, index in enumerate(getattr(window, part)))
                for part in ("offsets", "sizes", "steps")})
            return replace(pinned, kept=b.choose_kept(pinned.sizes))

        def select(window):
            return {window.offsets[dim].value + i * window.steps[dim].value
                    for i in range(window.sizes[dim].value)}

        read, written = pin(read), pin(written)
        fewest = None if select(read) & select(written) else 1
    piece = b.argument(written.keep(written.sizes))
    return [b.read(b.maybe_cast(b.write(piece, grid, written)), read)], fewest


def tangle(b):
    """Slices, updates and write-backs that share values in any way."""
    values = [b.container() for _ in range(b.random.randint(1, 2))]
    # For a value that came from a slice: its container and window.
    homes, used = {}, set()

    def pick():
        value = b.random.choice(values[-3:] if b.chance(0.7) else values)
        used.add(value)
        return value

    for _ in range(b.random.randint(3, 9)):
        value, action = pick(), b.random.random()
        home = homes.get(value)
        if action < 0.45:
            window = b.whole(value.sizes) if b.chance(0.15) \
                else b.window(value)
            result, home = b.read(value, window), (value, window)
        elif action < 0.6:
            result = b.update(value)
        elif action < 0.85 and home:
            result, home = b.write(value, *home), homes.get(home[0])
        elif action < 0.92:
            window = replace(b.whole(value.sizes),
                             kept=(True,) * len(value.sizes))
            result = b.write(value, b.empty(value.sizes), window)
        else:
            window = b.window(value)
            piece = b.argument(window.keep(window.sizes))
            result = b.write(piece, value, window)
        values.append(result)
        homes[result] = home
    return [v for v in values if v not in used or b.chance(0.1)], None


KINDS = [read_chain, subview_chain, write_chain, update_nest, update_row,
         read_of_write, tangle]
