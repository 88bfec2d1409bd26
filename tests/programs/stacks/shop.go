// Calls getppid below an inlined function, and writes variables of its package.
package main

import (
	"runtime"
	"syscall"
)

type limits struct{ low, high int32 }

var total int
var config limits

//go:noinline
func leaf(count int) {
	total += count
	config.high = int32(count) * 2
	syscall.Getppid() // line of leaf
}

func inlined(count int) {
	leaf(count) // line of inlined
}

//go:noinline
func recurse(depth int) {
	if depth > 0 {
		recurse(depth - 1)
	} else {
		inlined(3) // line of recurse
	}
}

func main() {
	recurse(2) // line of main
	runtime.MemProfileRate = 7
}
