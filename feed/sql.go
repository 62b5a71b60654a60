package feed

import (
	"database/sql"
	"database/sql/driver"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// Value stores an amount as the text that String gives, such as "41.20 USD", and an unknown one as NULL.
// To sort or add up in SQL, store Micros and Currency in columns of their own.
func (m Money) Value() (driver.Value, error) {
	if m.IsZero() {
		return nil, nil
	}
	return m.String(), nil
}

// storedAmount has the exponent with which database/sql writes a large or small float.
var storedAmount = regexp.MustCompile(`^-?\d{1,40}(\.\d{1,40})?(e[-+]\d\d)?$`)

// Scan reads what Value stored. A column of numbers gives an amount with no currency.
func (m *Money) Scan(src any) error {
	var column sql.NullString
	if err := column.Scan(src); err != nil || column.String == "" {
		*m = Money{}
		return err
	}
	text := column.String
	amount, currency, _ := strings.Cut(text, " ")
	if !storedAmount.MatchString(amount) {
		return fmt.Errorf("%w: %.40q is no amount such as 41.20 USD", ErrPrice, text)
	}
	units, _ := new(big.Rat).SetString(amount)
	exact, err := strconv.ParseInt(units.Mul(units, big.NewRat(microsPerUnit, 1)).FloatString(0), 10, 64)
	if err != nil {
		return fmt.Errorf("%w: %.40q is too large", ErrPrice, text)
	}
	*m = Money{exact, currency}
	return nil
}

// Value stores stock as the text that String gives, such as "8" or "10+", and unknown stock as NULL.
func (s Stock) Value() (driver.Value, error) {
	if s.Level == StockUnknown {
		return nil, nil
	}
	return s.String(), nil
}

// Scan reads what Value stored, or a column of counts.
func (s *Stock) Scan(src any) error {
	var column sql.NullString
	if err := column.Scan(src); err != nil {
		return err
	}
	return s.UnmarshalText([]byte(column.String))
}
