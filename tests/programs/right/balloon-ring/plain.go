package main

import "fmt"

func main() {
	var n, at int
	fmt.Scan(&n)
	ring := make([][2]int, n)
	for i := range ring {
		ring[i][0] = i + 1
		fmt.Scan(&ring[i][1])
	}
	for {
		move := ring[at][1]
		fmt.Println(ring[at][0])
		ring = append(ring[:at], ring[at+1:]...)
		if n--; n == 0 {
			return
		}
		if move > 0 {
			move--
		}
		at = ((at+move)%n + n) % n
	}
}
