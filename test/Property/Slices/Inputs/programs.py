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
    b.close_region(b.copy(b.read(value, window), carried))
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
        b.close_region(value)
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
        b.close_region(value)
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


def share(b, value, other):
    """A choice or a reshape, which may go on in the buffer of an operand."""
    def body(operand):
        return b.update(operand) if b.chance(0.4) else operand

    action = b.random.random()
    if action < 0.3:
        return b.select(value, other)
    if action < 0.65:
        return b.branch(value, other, body)
    if action < 0.8:
        return b.enclose(value, body)
    return b.reshape(value)


def choices(b):
    """A tangle with choices and reshapes. Its tensors come in few sizes, so
    that many fit each other."""
    extent = b.index(16)
    values = [b.argument([extent]) for _ in range(2)]
    looped = b.chance(0.3)
    if looped:
        result, values[0] = b.open_loop(values[0], parallel=False)
    used = set()

    def pick(fits=lambda value: True):
        fitting = list(filter(fits, values))
        value = fitting[-1] if b.chance(0.5) else b.random.choice(fitting)
        used.add(value)
        return value

    def length(value):
        return value.sizes[0].value

    def place(size, container):
        """Either end of `container`."""
        offset = b.random.choice([0, length(container) - size.value])
        return Window((static(offset),), (size,), (static(1),), (True,))

    def halve(value):
        return place(static((length(value) + 1) // 2), value)

    def put(piece, fits):
        container = pick(fits)
        return b.write(piece, container, place(piece.sizes[0], container))

    def nest(value, depth):
        if depth == 0:
            return b.update(value)
        window = halve(value)
        return b.write(nest(b.read(value, window), depth - 1), value, window)

    snapshots = []
    for _ in range(b.random.randint(4, 9)):
        value, action = pick(), b.random.random()
        if action < 0.35:
            values.append(b.read(value, halve(value)))
        elif action < 0.5:
            values.append(put(value, lambda v: length(v) >= length(value)))
        elif action < 0.6:
            values.append(b.update(value))
        elif action < 0.67:
            values.append(nest(value, b.random.randint(1, 2)))
        elif action < 0.72:
            snapshots.append(b.snapshot(value))
        else:
            other = pick(lambda v: v.sizes == value.sizes)
            values.append(share(b, value, other))
    if looped:
        b.close_region(put(pick(), lambda v: v.sizes == (extent,)))
        return [result], None
    ends = [v for v in values[2:] if v not in used] or values[-1:]
    return snapshots + [b.snapshot(v) if b.chance(0.7) else v
                        for v in ends], None


KINDS = [read_chain, subview_chain, write_chain, update_nest, update_row,
         read_of_write, tangle, choices]
