package normalize

import (
	"database/sql/driver"
	"fmt"
	"strings"
)

// remanSuffix cannot occur in a core number, since formatting drops colons.
const remanSuffix = ":REMAN"

// A Key is a normalized part number. It is comparable and usable as a map key.
// The zero value means "no number": check IsZero before you treat two keys as agreeing.
// Like a substring, a key may share the memory of the text it came from.
type Key struct {
	core  string
	reman bool
}

// Core returns the number without its prefix and remanufactured marker.
func (k Key) Core() string { return k.core }

// Reman reports whether the number had a remanufactured marker. [Explain] says which.
func (k Key) Reman() bool { return k.reman }

// IsZero reports whether the text held no part number.
func (k Key) IsZero() bool { return k.core == "" }

// String returns the form to store: the core number, followed by ":REMAN" if it is flagged.
func (k Key) String() string {
	if k.reman {
		return k.core + remanSuffix
	}
	return k.core
}

// MarshalText returns what String returns.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText restores a key from its String form. It does not normalize.
func (k *Key) UnmarshalText(text []byte) error {
	core, reman := strings.CutSuffix(string(text), remanSuffix)
	for i := range len(core) {
		if c := core[i]; c < 0x80 && (c == 0 || asciiFold[c] != c) {
			return fmt.Errorf("normalize: %q is not a stored key", text)
		}
	}
	*k = Key{core, reman && core != ""}
	return nil
}

// Value stores a key as text, and the zero key as NULL, so that SQL never joins on it.
func (k Key) Value() (driver.Value, error) {
	if k.IsZero() {
		return nil, nil
	}
	return k.String(), nil
}

// Scan restores a key that Value stored.
func (k *Key) Scan(src any) error {
	switch v := src.(type) {
	case nil:
		return k.UnmarshalText(nil)
	case string:
		return k.UnmarshalText([]byte(v))
	case []byte:
		return k.UnmarshalText(v)
	}
	return fmt.Errorf("normalize: cannot scan a %T into a Key", src)
}

// A Marker is what in a number suggested "remanufactured". The zero value is no marker.
type Marker struct {
	// Word is a marker that states the condition, such as REMAN.
	Word string
	// Letter is a bare final letter such as 'X', which may as well be part of the number.
	Letter byte
}

func (m Marker) isZero() bool { return m.Letter == 0 && m.Word == "" }

// String returns the word if there is one, else the letter.
func (m Marker) String() string {
	if m.Word == "" && m.Letter != 0 {
		return string(rune(m.Letter))
	}
	return m.Word
}
