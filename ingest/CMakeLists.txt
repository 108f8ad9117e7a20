beadwise_layer(ingest
  SOURCES column_table.cpp coupon_table.cpp header_name.cpp setting.cpp stress_table.cpp
  PUBLIC beadwise::materials)
