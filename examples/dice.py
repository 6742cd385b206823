"""A solution to the dice problem that passes the published sample, and is wrong."""


def numbers() -> list[int]:
    return [int(token) for token in input().split()]


rows, cols, row, col, _ = numbers()
board = [numbers() for _ in range(rows)]
top = bottom = east = west = north = south = 0

for move in numbers():
    down, right = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}[move]
    if not (0 <= row + down < rows and 0 <= col + right < cols):
        continue
    row, col = row + down, col + right

    if move == 1:
        top, east, bottom, west = west, top, east, bottom
    elif move == 2:
        top, east, bottom, west = east, bottom, west, top
    elif move == 3:
        top, north, bottom, south = south, top, north, bottom
    else:
        top, north, bottom, south = north, bottom, south, top

    if board[row][col] == 0:
        board[row][col] = bottom
    else:
        bottom = board[row][col]
    print(top)
