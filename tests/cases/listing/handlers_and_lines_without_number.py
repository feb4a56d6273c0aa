async def fetch(session, urls):
    async with session as s:
        for url in urls:
            try:
                yield await s.get(url)
            except* OSError as error:
                print([e for e in error.exceptions])
            finally:
                s.reset()
