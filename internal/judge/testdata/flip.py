d = [list(map(int, input().split())) for _ in range(19)]
for _ in range(int(input())):
    x, y = map(int, input().split(" "))
    for j in range(19):
        d[x - 1][j] = 1 if d[x - 1][j] == 0 else 0
    for i in range(19):
        d[i][y - 1] = 1 if d[i][y - 1] == 0 else 0
for row in d:
    for stone in row:
        print(stone, end=" ")
    print()
