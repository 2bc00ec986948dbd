unit-square = 平方{ $unit }
unit-cubic = 立方{ $unit }
unit-rate = { $unit }/{ $per }
