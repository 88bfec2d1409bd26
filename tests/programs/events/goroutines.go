// Calls a function that grows its stack and changes threads, from several goroutines.
package main

import (
	"runtime"
	"sync"
	"syscall"
	"time"
)

func mark(number int) {
	syscall.RawSyscall(syscall.SYS_GETPGID, uintptr(-number), 0, 0)
}

//go:noinline
func gated(number, depth int) int {
	var padding [256]int
	padding[depth] = number
	if depth > 0 {
		return gated(number, depth-1) + padding[depth]
	}
	mark(number)
	time.Sleep(time.Millisecond)
	runtime.Gosched()
	mark(number + 2)
	return 0
}

func main() {
	var all sync.WaitGroup
	for index := 0; index < 8; index++ {
		all.Add(1)
		go func(number int) {
			mark(number + 1)
			gated(number, 20)
			mark(number + 3)
			all.Done()
		}(4*index + 1)
	}
	all.Wait()
}
