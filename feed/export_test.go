package feed

var (
	ErrTooLong, ErrNUL, ErrPack                  = errTooLong, errNUL, errPack
	ErrTwinColumns, ErrServerMessage, ErrPattern = errTwinColumns, errServerMessage, errPattern
)
