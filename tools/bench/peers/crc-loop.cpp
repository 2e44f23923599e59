// crc-loop INPUT PASSES: zlib's crc32 of every 100-byte record, on all cores. Prints the sum of one pass.
#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <cstdio>
#include <cstdlib>

int main(int, char** argv) {
  const int in = open(argv[1], O_RDONLY);
  const long size = lseek(in, 0, SEEK_END), requestBytes = 400000, passCount = atol(argv[2]);
  unsigned long sum = 0;
  for (long pass = 0; pass < passCount; pass++) {
#pragma omp parallel for reduction(+ : sum)
    for (long offset = 0; offset < size; offset += requestBytes) {
      static thread_local unsigned char buffer[requestBytes];
      const long bytes = pread(in, buffer, requestBytes, offset);
      for (long record = 0; record < bytes; record += 100) sum += crc32(0, buffer + record, 100);
    }
  }
  printf("%lx\n", sum / passCount);
}
