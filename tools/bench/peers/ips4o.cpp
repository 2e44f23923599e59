// ips4o INPUT OUTPUT: reads in parallel, sorts with parallel IPS4o, and writes. -DHUGE_PAGES requests huge pages.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <ips4o.hpp>

#include "record.hpp"

constexpr size_t kRequestBytes = 4 << 20;

int main(int, char** argv) {
  const int in = open(argv[1], O_RDONLY), out = open(argv[2], O_WRONLY | O_CREAT | O_TRUNC, 0644);
  const size_t size = lseek(in, 0, SEEK_END);
  char* data = static_cast<char*>(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
#ifdef HUGE_PAGES
  madvise(data, size, MADV_HUGEPAGE);
#endif
#pragma omp parallel for
  for (size_t offset = 0; offset < size; offset += kRequestBytes) {
    if (pread(in, data + offset, std::min(kRequestBytes, size - offset), offset) <= 0) _exit(1);
  }
  Record* records = reinterpret_cast<Record*>(data);
  ips4o::parallel::sort(records, records + size / SIZE, ByKey());
  // Buffered writes to one file are serialized by its inode lock, so more threads would not help.
  for (size_t offset = 0; offset < size; offset += kRequestBytes) {
    if (write(out, data + offset, std::min(kRequestBytes, size - offset)) <= 0) _exit(1);
  }
}
