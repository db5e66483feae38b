from casino import wsgi
from casino.runtime.bridge import WsgiBridge

application = WsgiBridge(wsgi.application, threads=4)
