unit-square = square { $unit }
unit-cubic = cubic { $unit }
unit-rate = { $unit } per { $per }
