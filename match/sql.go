package match

import (
	"cmp"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strconv"
)

// Value stores a tier as its name, such as "probable".
func (t Tier) Value() (driver.Value, error) {
	name, err := t.MarshalText()
	return string(name), err
}

// Scan reads a tier's name, or its number from 0 to 3. NULL is None.
func (t *Tier) Scan(src any) error {
	var column sql.NullString
	if err := column.Scan(src); err != nil {
		return err
	}
	text := cmp.Or(column.String, None.String())
	if number, err := strconv.ParseUint(text, 10, 8); err == nil && Tier(number) <= Exact {
		*t = Tier(number)
		return nil
	}
	return t.UnmarshalText([]byte(text))
}

// Value stores a decision as JSON, with all its fields, for a column of text or of JSON.
func (d Decision) Value() (driver.Value, error) {
	text, err := json.Marshal(d)
	if err != nil {
		return nil, err
	}
	if back := new(Decision); json.Unmarshal(text, back) != nil || *back != d {
		return nil, fmt.Errorf("match: the decision on %q and %q has text that is not UTF-8", d.A, d.B)
	}
	return string(text), nil
}

// Scan reads what Value stored. NULL is an error, since the zero Decision would say "different".
func (d *Decision) Scan(src any) error {
	var column sql.NullString
	if err := column.Scan(src); err != nil {
		return err
	}
	text := column.String
	var read Decision
	if err := json.Unmarshal([]byte(text), &read); err != nil {
		return fmt.Errorf("match: %.40q is no stored decision: %w", text, err)
	}
	*d = read
	return nil
}
