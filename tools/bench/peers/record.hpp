// The record that a peer is compiled for: -DSIZE=bytes, and -DKEY=bytes or -DKEY_INT or -DKEY_TWO_FIELDS.
#include <algorithm>
#include <cstdint>
#include <cstring>

struct Record {
  unsigned char bytes[SIZE];

  template <class Number> Number load(int offset) const {
    Number value;
    std::memcpy(&value, bytes + offset, sizeof value);
    return value;
  }
};

struct ByKey {
  bool operator()(const Record& a, const Record& b) const {
#if defined(KEY_INT)  // 0:8:int-le
    return a.load<int64_t>(0) < b.load<int64_t>(0);
#elif defined(KEY_TWO_FIELDS)  // 0:2:uint-le, then 8:8:int-le:desc
    const uint16_t x = a.load<uint16_t>(0), y = b.load<uint16_t>(0);
    return x != y ? x < y : a.load<int64_t>(8) > b.load<int64_t>(8);
#else
    // Faster than memcmp, since the first word nearly always decides.
    const uint64_t x = __builtin_bswap64(a.load<uint64_t>(0)), y = __builtin_bswap64(b.load<uint64_t>(0));
    return x != y ? x < y : std::memcmp(a.bytes + 8, b.bytes + 8, KEY - 8) < 0;
#endif
  }

  // STXXL's sentinels.
  static Record createFilled(int byte) {
    Record record;
    std::memset(record.bytes, byte, SIZE);
    return record;
  }
  Record min_value() const { return createFilled(0); }
  Record max_value() const { return createFilled(255); }
};
