// Locks a mutex twice. The timer keeps the runtime from calling that a deadlock.
package main

import (
	"sync"
	"time"
)

func main() {
	var lock sync.Mutex
	time.AfterFunc(time.Hour, lock.Unlock)
	lock.Lock()
	lock.Lock()
}
