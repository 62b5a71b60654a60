package feed

var (
	ErrNoSKU, ErrCellCount                       = errNoSKU, errCellCount
	ErrTooLong, ErrNUL, ErrPack                  = errTooLong, errNUL, errPack
	ErrTwinColumns, ErrServerMessage, ErrPattern = errTwinColumns, errServerMessage, errPattern
)
