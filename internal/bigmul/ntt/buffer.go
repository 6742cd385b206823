package ntt

import (
	"math/bits"
	"sync"
)

// spare keeps buffers between products, by the logarithm of their capacity.
var spare struct {
	sync.Mutex
	lists [64][][]row
}

// borrow returns the rows for a transform, with anything in them.
func borrow(n Length) []row {
	class := bits.Len(uint(n.rows() - 1))
	spare.Lock()
	if list := spare.lists[class]; len(list) > 0 {
		rows := list[len(list)-1]
		spare.lists[class] = list[:len(list)-1]
		spare.Unlock()
		return rows[:n.rows()]
	}
	spare.Unlock()
	rows := make([]row, n.rows(), 1<<class)
	adviseHuge(rows[:cap(rows)])
	return rows
}

func release(rows []row) {
	class := bits.Len(uint(cap(rows) - 1))
	spare.Lock()
	spare.lists[class] = append(spare.lists[class], rows)
	spare.Unlock()
}
